/** The locales whose numbers and dates scripts can format. Each is a bundle of its own. */
export const LOCALES = "en en-AU en-CA en-GB en-IN de es fr it ja nl pt sv zh".split(" ");

/** The regions whose formats those without one have. */
export const USUAL_REGIONS = "en-US de-DE es-ES fr-FR it-IT ja-JP nl-NL pt-BR sv-SE zh-CN".split(" ");
