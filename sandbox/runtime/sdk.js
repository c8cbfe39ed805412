// The bridge to Postman's own SDK, which serves the members that few scripts use.

import { library } from "./libraries.js";

export const sdk = () => library("postman-collection");

/**
 * What a script made with the SDK, as a collection would have it. Any other value stays as it is.
 * @param {any} given
 */
export const fromSdk = (given) => (given?.constructor?._postman_propertyName ? given.toJSON() : given);
