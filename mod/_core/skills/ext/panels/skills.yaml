name: Skills
path: skills
description: See what your agent knows, and teach it more.
icon: school
