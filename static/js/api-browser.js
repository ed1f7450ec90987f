const domNode = document.getElementById("api");
const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrfToken;
    return request;
  },
});
