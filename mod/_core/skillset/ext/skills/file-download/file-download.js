export { download, downloadFile, downloadUrl } from "../../../downloads/download.js";
