description: Colours, controls, icons, toasts and dialogs.
