"""Shorthand for tests that need someone with an account."""

PASSWORD = "correct horse"


async def sign_up(browser, username="Alice", password=PASSWORD):
    return await browser.post("/signup", username=username, password=password)


async def sign_in(browser, username="Alice", password=PASSWORD, **fields):
    return await browser.post("/login", username=username, password=password, **fields)


async def account(process, username="Alice"):
    browser = process.browser(address=f"127.0.{len(username)}.{sum(username.encode()) % 250}")
    assert (await sign_up(browser, username)).status == 303
    return browser


async def signed_in_as(browser):
    link = (await browser.get("/")).soup.select_one(".site-bar .account")
    return link and link.get_text()


def copy_of(browser, process):
    """Someone who has stolen the cookie as it is now."""
    thief = process.browser()
    for cookie in browser.client.cookie_jar:
        thief.client.cookie_jar.set_cookie(cookie)
    return thief
