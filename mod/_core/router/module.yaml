description: Shows the view that the address's hash names.
needs: [visual]
