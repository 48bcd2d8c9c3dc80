name: Time travel
path: time_travel
description: See what has changed in your files, and undo it.
icon: history
