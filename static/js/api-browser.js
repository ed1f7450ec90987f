const domNode = document.getElementById("api");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrfToken;
    return request;
  },
});
