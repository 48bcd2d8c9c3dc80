description: The page /admin, which manages users, groups, tokens and their modules.
needs: [account]
# To need `visual` would restyle the pages of an app that does not use it.
borrows:
  styles: seamwork/mod/_core/visual/styles
only_with:
  ext/html/_core/onscreen_menu: onscreen_menu
