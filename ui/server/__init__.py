"""The web server: routes, the websocket, and the built web app."""
