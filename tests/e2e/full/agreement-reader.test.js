import { testAgreement } from "../support/agreement.js";
import { sharedBrowser } from "../support/browser.js";

testAgreement(await sharedBrowser(), "reader");
