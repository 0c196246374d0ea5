// The table of types and calls that the generator writes for each build.

/** A name is that of a scalar, or of one of the schema's `types`. */
export type TypeReference =
    | string
    | { is: 'object'; name: string; owned: boolean; nullable: boolean }
    | { is: 'optional' | 'list' | 'room'; item: TypeReference }
    | { is: 'array'; item: TypeReference; count: number };

export interface Variable {
    /** Empty for a field that JavaScript does not see. */
    name: string;
    type: TypeReference;
    default?: unknown;
    /** Whether C takes a null pointer for that default. */
    nullable?: boolean;
    mutable?: boolean;
}

/** A function that the engine calls. */
export interface Method {
    name: string;
    /** The export that gives its address. */
    forwarder: string;
    required: boolean;
    parameters: Variable[];
    result: TypeReference;
}

export interface StructType {
    is: 'struct';
    fields: Variable[];
    /** The export that gives its defaults, if a game can give one. */
    defaults?: string;
    /** Reads one that holds no pointer. An object literal is several times as fast as a loop over fields. */
    literal?: (codecs: { read(at: number): unknown }[], offsets: number[], at: number) => object;
    /** What tells a joint's def from the others. */
    kind?: string;
}

export interface ShapeType {
    is: 'shape';
    alternatives: { name: string; number: number; type: TypeReference }[];
}

export interface CallbackType {
    is: 'callback' | 'interface' | 'output';
    methods: Method[];
}

export type Definition =
    | StructType
    | ShapeType
    | CallbackType
    | { is: 'id' | 'stored-view' }
    | { is: 'view'; id: string }
    | { is: 'enum'; values: string[] }
    | { is: 'vector'; item: string; count: number };

export interface Call {
    name: string;
    kind: 'method' | 'static' | 'constant' | 'constructor' | 'destructor' | 'copy' | 'accessor';
    owner?: string;
    /** The C function. Empty for an accessor that needs none. */
    symbol: string;
    /** Those of a method begin with its object. */
    parameters: Variable[];
    result: TypeReference;
    /** Whether its last C parameter takes an error. */
    fallible?: boolean;
    /** What it returns a pointer to, for `strobe_free`. */
    block?: 'text' | 'struct';
}

export interface Schema {
    ids: string[];
    types: Record<string, Definition>;
    calls: Call[];
}
