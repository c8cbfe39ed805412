import type { Body } from "../api/types";
import { fieldsOf } from "./schemaFields";

export const fieldsOfBody = (body: Body) => (body.type === "json" ? fieldsOf(body.schema) : []);

export const hasDocs = ({ description, body }: { description: string; body: Body }) =>
  description.trim() !== "" || fieldsOfBody(body).length > 0;
