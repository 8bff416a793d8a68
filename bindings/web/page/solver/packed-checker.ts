/** The script `checker.js`, which the page loads when it first needs the proved checker. */

import packedChecker from "../../generated/checker.gz";

Object.assign(globalThis, { packedChecker });
