import { DateTimeFormat } from "@formatjs/intl-datetimeformat";

Object.assign(Intl, { DateTimeFormat });
