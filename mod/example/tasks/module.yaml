description: Turns notes into tasks, without touching a file of example/notes.
needs: [example/notes]
