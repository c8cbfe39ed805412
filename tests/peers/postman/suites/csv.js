// A run over the rows of a CSV file.

import { probes, raw, single } from "../build.js";

export const data = {
  name: "rows.csv",
  text: '\ufeffstatus,note,price,flag,zip\r\n200,"a, ""b""",1.5,true,0042\r\n404, é , -3 ,,7\r\n',
};

export const cases = [
  single("CSV cells in a request", "/status?code={{status}}", {
    body: raw("{{note}}|{{price}}|{{flag}}"),
    post: `pm.test("the status", () => pm.response.to.have.status(pm.iterationData.get("status")));`,
  }),
  single("CSV cells in a script", "/a", { post: probes(`({ ...pm.iterationData.toObject(), zip: null })`) }),
  single("CSV cells with zeros", "/a?zip={{zip}}"),
];
