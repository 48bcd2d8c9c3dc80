import { download } from "../../../downloads/download.js";
import { safeFileName } from "../../../downloads/file-name.js";

/** A PDF of a structured report, as a Blob. */
export async function createReportPdf(report) {
  const { buildReport } = await import("../../../pdf/report/build.js");
  return buildReport(report);
}

/** A PDF of `{html, css}`, as a Blob. */
export async function createHtmlPdf(source) {
  const { buildFromHtml } = await import("../../../pdf/html/build.js");
  return buildFromHtml(source);
}

export async function downloadReportPdf(report, filename) {
  return download(await createReportPdf(report), safeFileName(filename ?? report.title, ".pdf"));
}

export async function downloadHtmlPdf(source, filename) {
  return download(await createHtmlPdf(source), safeFileName(filename ?? source.title ?? "document", ".pdf"));
}
