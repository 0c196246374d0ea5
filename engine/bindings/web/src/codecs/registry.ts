import type { TypeReference } from '../schema.js';
import { callbackCodec } from './callbacks.js';
import { type Codec, type Engine, never } from './codec.js';
import { objectCodec, storedViewCodec } from './handles.js';
import { idCodec } from './ids.js';
import { arrayCodec, floatsCodec, listCodec, optionalCodec, turnCodec } from './lists.js';
import { structCodec } from './records.js';
import { enumCodec, scalarCodecs } from './scalars.js';
import { shapeCodec } from './shapes.js';

/** Makes each type's codec when it is first needed. */
export class Registry {
    private readonly named: Map<string, Codec>;

    constructor(private readonly engine: Engine) {
        this.named = scalarCodecs(engine);
    }

    codec(type: TypeReference): Codec {
        if (typeof type === 'string') {
            const codec = this.named.get(type) ?? this.define(type);
            this.named.set(type, codec);
            return codec;
        }
        switch (type.is) {
            case 'object':
                return objectCodec(this.engine, type);
            case 'optional':
                return optionalCodec(this.engine.heap, this.codec(type.item));
            case 'array':
                return arrayCodec(this.codec(type.item), type.count);
            case 'list':
            case 'room':
                return listCodec(this.engine, type.item);
        }
    }

    private define(name: string): Codec {
        const { engine } = this;
        const type = engine.schema.types[name] ?? never(`convert a ${name}`);
        switch (type.is) {
            case 'id':
                return idCodec(engine, name);
            case 'enum':
                return enumCodec(engine.heap, type.values);
            case 'vector': {
                const plain = arrayCodec(this.codec(type.item), type.count);
                const codec = type.item === 'Float' ? floatsCodec(engine.heap, plain, type.count) : plain;
                return name === 'Rotation2' ? turnCodec(engine, codec) : codec;
            }
            case 'struct':
                return structCodec(
                    engine,
                    name,
                    type,
                    type.kind !== undefined || engine.shapeKindOf(name) !== undefined,
                );
            case 'shape':
                return shapeCodec(engine, type);
            case 'callback':
            case 'interface':
            case 'output':
                return callbackCodec(engine, name, type);
            case 'stored-view':
                return storedViewCodec(engine, name);
            case 'view':
                return never(`store a ${name}`);
        }
    }
}
