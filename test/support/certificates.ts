import { writeCertificate } from "./openssl.js";
import { scratchFolder } from "./process.js";

/** A certificate whose files are deleted when the test ends. */
export const newCertificate = () => writeCertificate(scratchFolder());
