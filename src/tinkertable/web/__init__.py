"""The server behind the browser app. Its interface is HTTP: nothing here is for importing."""
