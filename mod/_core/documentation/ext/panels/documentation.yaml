name: Documentation
path: documentation
description: Read and search the manual.
icon: menu_book
