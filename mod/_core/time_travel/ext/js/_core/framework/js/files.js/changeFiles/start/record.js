import { beginStep } from "/mod/_core/time_travel/recorder.js";

// It has no order, so that it sees the list as the other hooks have left it.
export default function record(call) {
  beginStep(call);
}
