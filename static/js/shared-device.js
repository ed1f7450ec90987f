// Pupils share devices. The next child mustn't find this one's pages by Back, or in another tab.
// It runs on a pupil's pages, and on the page for typing a code, to which Log out leads.

const { pupilId = "" } = document.body.dataset;
const otherTabs = new BroadcastChannel("pupil");
otherTabs.postMessage(pupilId);

function reloadUnseen() {
  document.body.hidden = true;
  location.reload();
}

if (pupilId) {
  addEventListener("pageshow", ({ persisted }) => persisted && reloadUnseen());
  otherTabs.addEventListener("message", ({ data }) => data !== pupilId && reloadUnseen());
}
