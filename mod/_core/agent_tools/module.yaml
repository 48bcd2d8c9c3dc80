description: Skills that teach an agent the server's tools, for running code, searching, reading pages and browsing.
