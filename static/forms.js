// What forms lack before Safari 16.4.

// Submits the form as that button would, or as Enter does.
export function submit(form, button) {
  if (button?.form === form) return button.click();
  const standIn = form.appendChild(Object.assign(document.createElement("button"), { type: "submit", hidden: true }));
  standIn.click();
  standIn.remove();
}

// Returns the pairs that the form posts when that button is pressed.
export const fieldsOf = (form, button) => [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
