// Keeps the line that is being read in its place, while the chat and the log gain and lose others.
const { findAll, on, centre } = uno;

// Measuring costs an early layout, so it is only for a list that is scrolled away from its newest line.
on("scroll", ({ target }) => {
  const fromEnd = target.scrollHeight - target.clientHeight - target.scrollTop;
  if (target.matches?.("#chat, #log")) target.toggleAttribute("data-ui-reading", (target.id === "log" ? target.scrollTop : fromEnd) > 8);
}, true);

let reading = [];
const middleLine = (list) => [...list.children].find((line) => centre(line)[1] > centre(list)[1]) ?? [];
on("uno:before", () => (reading = findAll("[data-ui-reading]").flatMap(middleLine).map((line) => [line, centre(line)[1]])));
on("uno:frame", () => reading.forEach(([line, was]) => line.parentNode?.scrollBy(0, centre(line)[1] - was)));
