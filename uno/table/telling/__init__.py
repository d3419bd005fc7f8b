"""What a table tells its members: the story of a round, its highlights, news, chat and replays."""
