// Shows each time that the `moment` tag wrote in UTC in the reader's own time zone.
function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-utc]")) {
    const moment = new Date(time.dateTime);
    const isToday = moment.toDateString() === new Date().toDateString();
    const clock = moment.toLocaleTimeString([], { timeStyle: "short" });
    const day = isToday ? "Today" : moment.toLocaleDateString("en-GB", { dateStyle: "medium" });
    time.textContent = `${day}, ${clock}`;
    time.title = moment.toLocaleString();
    delete time.dataset.utc;
  }
}

showLocalTimes();
// Logs grow while their page is open.
new MutationObserver(showLocalTimes).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-utc"] });
