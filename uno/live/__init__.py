"""The running service: submit a command, wake the streams, fire the deadlines."""
