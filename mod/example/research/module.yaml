description: An agent that works with the server's tools, in the chat panel and over A2A.
