description: The manual, as a page with search and as a skill.
needs: [router, visual, skillset]
borrows:
  docs: seamwork/docs
