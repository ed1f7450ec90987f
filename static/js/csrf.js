// Logging in replaces the CSRF cookie, which would leave the forms in older tabs with a dead token.
// So each request takes the token from the cookie, which only this site's pages can read.

const FIELD = "csrfmiddlewaretoken";

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

function renew(formData) {
  if (formData.has(FIELD)) formData.set(FIELD, csrfToken());
}

document.addEventListener("formdata", ({ formData }) => renew(formData));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  renew(detail.formData);
  detail.headers["X-CSRFToken"] = csrfToken();
});
