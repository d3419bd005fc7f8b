"""Record what a page asks the browser to show, play and say."""

RECORD = """
  window.felt = { effects: [], tones: [], buzzes: [], words: [], locks: [], notices: [] };
  new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
    for (const it of addedNodes.length ? addedNodes : [target]) {
      const running = it.dataset?.uiFx ? it.getAnimations({ subtree: true }) : [];
      felt.effects.push(...running.map((it) => it.animationName));
    }
  })).observe(document, { subtree: true, childList: true, attributeFilter: ["data-ui-fx"] });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    felt.tones.push(this.frequency.value);
    start.call(this, when);
  };
  navigator.vibrate = (length) => felt.buzzes.push(length);
  speechSynthesis.speak = ({ text }) => felt.words.push(text);
  navigator.wakeLock.request = async () => {
    felt.locks.push("held");
    return { release: () => felt.locks.push("released") };
  };
"""
# Sound waits on a shorter timer, and timers fire in order.
_AFTER_SOUND = "new Promise((done) => setTimeout(done, 150))"


def felt(visitor, sense):
    """What has been recorded since the last time of asking."""
    visitor.page.evaluate(_AFTER_SOUND)
    return visitor.page.evaluate("(sense) => felt[sense].splice(0)", sense)


def choose(visitor, **settings):
    visitor.open("menu")
    for name, wanted in settings.items():
        visitor.page.set_checked(f'[data-setting="{name}"]', wanted)
    visitor.page.keyboard.press("Escape")
