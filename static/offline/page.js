// The offline page, which stands at the address of the page that could not be opened.
import { ageOf, checkCopies, keepTrying, listCopies, reloadOnce } from "./copies.js";

const isStandingIn = location.pathname !== "/offline/";
const tryAgain = () => (isStandingIn ? location.reload() : location.assign("/droids/"));

function row({ path, name, kind, time }) {
  const [item, link, title, about] = ["li", "a", "bdi", "small"].map((tag) => document.createElement(tag));
  link.href = path;
  title.textContent = name;
  about.textContent = `${kind} · ${ageOf(time)}`;
  link.append(title, " ", about);
  item.append(link);
  return item;
}

document.getElementById("try-again").addEventListener("click", tryAgain);
if (isStandingIn) keepTrying(async () => (await checkCopies()) && reloadOnce());
listCopies().then((copies) => {
  document.getElementById("copies").replaceChildren(...copies.map(row));
  document.getElementById("no-copies").hidden = copies.length > 0;
});
