import { csrfToken } from "./csrf.js";

const domNode = document.getElementById("api");
const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
