import { NumberFormat } from "@formatjs/intl-numberformat";
import { PluralRules } from "@formatjs/intl-pluralrules";

Object.assign(Intl, { NumberFormat, PluralRules });
