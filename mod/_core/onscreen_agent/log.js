// How the conversation's log draws its replies, and scrolls.

/** Within this of the end, the log follows what is added. */
const FOLLOW_PX = 48;

/** Shows Markdown in `element`. */
export function renderReply(element, text) {
  const root = space.utils.markdown.render(text, element, { textOnly: true });
  // A link that left the page would end the run.
  for (const link of root.querySelectorAll("a[href]:not([href^='#'])"))
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  // A wide one scrolls sideways, which a keyboard must be able to do too.
  for (const table of root.querySelectorAll("table")) table.tabIndex = 0;
}

/** Keeps the end of `log` in view, unless the person has scrolled away from it. */
export function followEnd(log) {
  let isFollowing = true;
  let lastTop = 0;

  function noteScroll() {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_PX;
    isFollowing = isAtEnd || (isFollowing && log.scrollTop >= lastTop);
    lastTop = log.scrollTop;
  }
  log.addEventListener("scroll", noteScroll);
  const observer = new ResizeObserver(() => isFollowing && log.scrollTo(0, log.scrollHeight));
  for (const element of [log, log.firstElementChild]) observer.observe(element);

  return {
    resume() {
      isFollowing = true;
    },
    stop() {
      log.removeEventListener("scroll", noteScroll);
      observer.disconnect();
    },
  };
}
