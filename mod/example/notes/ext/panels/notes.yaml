name: Notes
path: example/notes
description: Jot things down. Start one with "todo" to see another module step in.
icon: edit_note
