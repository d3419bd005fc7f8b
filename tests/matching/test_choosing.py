from uno.matching.choosing import Offer, Readiness, choose


def offer(name, readiness=Readiness.GATHERING, people=2, skill=25, waited=1):
    return Offer(name, readiness, people, skill, waited)


def chosen(*offers, skill=25, busy=False):
    found = choose(offers, skill, busy=busy, patience=5)
    return found and found.table_id


def test_the_table_that_deals_soonest_comes_first():
    playing, resting = offer("playing", Readiness.IN_A_ROUND), offer("resting", Readiness.BREAK)
    assert chosen(playing, resting, offer("gathering", skill=40)) == "gathering"
    assert chosen(playing, resting) == "resting"
    assert chosen(playing) == "playing"
    assert chosen() is None


def test_of_two_such_tables_the_nearer_rating_wins_and_then_the_fuller():
    assert (
        chosen(offer("weak", people=3, skill=18), offer("strong", skill=33), skill=35) == "strong"
    )
    assert chosen(offer("two"), offer("three", people=3)) == "three"


def test_only_a_busy_server_opens_a_table_rather_than_mix_ratings():
    assert chosen(offer("weak", skill=18), skill=35) == "weak"
    assert chosen(offer("weak", skill=18), skill=35, busy=True) is None


def test_someone_who_has_waited_alone_gets_the_next_arrival_whatever_their_rating():
    alone = offer("alone", people=1, skill=18, waited=6)
    assert chosen(alone, offer("near", people=3, skill=35), skill=35, busy=True) == "alone"
