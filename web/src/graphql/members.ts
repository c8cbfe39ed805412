import {
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isObjectType,
  type GraphQLArgument,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
} from "graphql";

/** A field of any kind, an argument, or an enum's value. */
export interface Member {
  name: string;
  description?: string | null;
  deprecationReason?: string | null;
  type?: GraphQLType;
  args?: readonly GraphQLArgument[];
  defaultValue?: unknown;
}

export function membersOf(type: GraphQLNamedType): readonly Member[] {
  if (isObjectType(type) || isInterfaceType(type) || isInputObjectType(type)) return Object.values(type.getFields());
  return isEnumType(type) ? type.getValues() : [];
}

/** The types of the API, without those that describe the schema itself. */
const ownTypesOf = (schema: GraphQLSchema) =>
  Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));

export interface Found {
  type: GraphQLNamedType;
  /** Absent if the type itself was found. */
  member?: Member;
}

/** The types, and then the members, whose names hold `text` in any case. */
export function searchSchema(schema: GraphQLSchema, text: string): Found[] {
  const wanted = text.trim().toLowerCase();
  const matches = ({ name }: { name: string }) => name.toLowerCase().includes(wanted);

  const types = ownTypesOf(schema);
  const foundTypes = types.filter(matches).map((type) => ({ type }));
  const foundMembers = types.flatMap((type) =>
    membersOf(type)
      .filter(matches)
      .map((member) => ({ type, member })),
  );
  return [...foundTypes, ...foundMembers];
}
