import { csrfToken } from "./csrf.js";

const domNode = document.getElementById("api");
const page = document.documentElement;

function followTheme() {
  page.classList.toggle("dark-mode", getComputedStyle(page).colorScheme === "dark");
}

followTheme();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(page, { attributeFilter: ["data-theme"] });

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  defaultModelsExpandDepth: 0,
  onComplete() {
    // Swagger UI leaves its Authorize button outside every landmark.
    Object.assign(domNode.querySelector(".scheme-container"), { role: "region", ariaLabel: "Authorization" });
  },
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
