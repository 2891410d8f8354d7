// Typing in a show of hands with no pointer: a digit goes to the first empty box, and Enter to the next.
const BOX = "[data-action=count_hands]";

// No letter or arrow is of use in such a box, so the presenter's keys work there.
export const countsHands = (element) => element.matches(`${BOX}.hands`);

// Returns whether the key was for the boxes.
export function takeHandsKey(page, event) {
  const { key, target } = event;
  const boxes = [...page.app.querySelectorAll(BOX)];
  if (!boxes.length || page.app.querySelector("dialog")) return false;
  if (key === "Enter" && boxes.includes(target)) {
    const noMoreGuesses = target.matches(".guess") && !target.value;
    const next = boxes.slice(boxes.indexOf(target) + 1).find((box) => !box.value);
    if (next && !noMoreGuesses) next.focus();
    else if (boxes.some((box) => countsHands(box) && box.value)) page.send("show_votes");
    return true;
  }
  // Without this, a digit would choose a preset.
  if (!/^[\d.]$/.test(key)) return false;
  if (!target.matches("input[type=text], textarea")) (boxes.find((box) => !box.value) ?? boxes[0]).focus();
  return true;
}
