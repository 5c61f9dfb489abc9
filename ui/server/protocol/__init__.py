"""Every message between the browser and the server. The web app's types are made from these.

Each module lists its routes. A failed request answers with a `Failure`.
"""
