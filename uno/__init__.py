"""UNO in the browser. The commands, settings and routes are public; the modules are not."""
