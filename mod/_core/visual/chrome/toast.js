import "./toast.css";

const region = Object.assign(document.createElement("div"), { className: "space-toasts", role: "status" });
region.popover = "manual";

/**
 * Shows `message` as text, and returns a function that dismisses it.
 *
 * @param {string} message
 * @param {{ tone?: "info" | "success" | "error", durationMs?: number }} [options] With 0 it stays until dismissed.
 */
export function showToast(message, { tone = "info", durationMs = 4000 } = {}) {
  const toast = Object.assign(document.createElement("div"), { className: "space-toast", textContent: message });
  toast.dataset.tone = tone;
  if (tone === "error") toast.role = "alert";

  const dismiss = () => toast.remove();
  toast.addEventListener("click", dismiss);
  if (durationMs > 0) setTimeout(dismiss, durationMs);
  else
    toast.append(
      Object.assign(document.createElement("button"), { className: "secondary-button", textContent: "Dismiss" }),
    );

  // Showing it anew lifts it above a dialog that has opened since.
  if (region.isConnected) region.hidePopover();
  else document.body.append(region);
  region.showPopover();
  region.append(toast);
  return dismiss;
}
