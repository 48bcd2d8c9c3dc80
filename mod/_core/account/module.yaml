description: A person's own account, and the script that manages users, groups and tokens.
only_with:
  ext/html/_core/onscreen_menu: onscreen_menu
