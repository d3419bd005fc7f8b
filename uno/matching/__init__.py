"""Playing with strangers: which table a newcomer gets, and the ratings that come of it."""
