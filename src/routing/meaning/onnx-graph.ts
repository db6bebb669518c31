// Writes the few parts of the ONNX format that an encoder needs. The numbers are the field tags of onnx.proto.
import { PbfWriter } from 'pbf';

export interface Constant {
  shape: number[];
  /** Little-endian. */
  bytes: Uint8Array;
  type: 'float32' | 'int64';
}

type Attributes = Record<string, number | number[]>;

const ELEMENT = { float32: 1, int64: 7 };
const ATTRIBUTE = { float: 1, integers: 7 };
const FORMAT_VERSION = 9;
const OPERATOR_SET = 20;

/** A graph from one input to one output, both of 32-bit floats. Values are known by the names that its methods return. */
export class OnnxGraph {
  readonly input = 'input';
  private readonly parts: ((writer: PbfWriter) => void)[] = [];

  constant({ shape, bytes, type }: Constant): string {
    return this.add(5, (name, writer) => {
      writer.writePackedVarint(1, shape);
      writer.writeVarintField(2, ELEMENT[type]);
      writer.writeStringField(8, name);
      writer.writeBytesField(9, bytes);
    });
  }

  /** An attribute is one float or a list of integers. */
  apply(operator: string, inputs: readonly string[], attributes: Attributes = {}): string {
    return this.add(1, (name, writer) => {
      for (const input of inputs) writer.writeStringField(1, input);
      writer.writeStringField(2, name);
      writer.writeStringField(4, operator);
      for (const attribute of Object.entries(attributes)) writer.writeMessage(5, writeAttribute, attribute);
    });
  }

  finish(output: string): Uint8Array {
    const writer = new PbfWriter();
    writer.writeVarintField(1, FORMAT_VERSION);
    nested(writer, 8, () => writer.writeVarintField(2, OPERATOR_SET));
    nested(writer, 7, () => {
      writer.writeStringField(2, 'encoder');
      for (const part of this.parts) part(writer);
      writer.writeMessage(11, writeFloats, this.input);
      writer.writeMessage(12, writeFloats, output);
    });
    return writer.finish();
  }

  private add(tag: number, write: (name: string, writer: PbfWriter) => void): string {
    const name = `value${this.parts.length}`;
    this.parts.push((writer) => writer.writeMessage(tag, write, name));
    return name;
  }
}

const nested = (writer: PbfWriter, tag: number, write: () => void): void => writer.writeMessage(tag, write, undefined);

function writeAttribute([name, value]: [string, number | number[]], writer: PbfWriter): void {
  writer.writeStringField(1, name);
  writer.writeVarintField(20, Array.isArray(value) ? ATTRIBUTE.integers : ATTRIBUTE.float);
  if (Array.isArray(value)) writer.writePackedVarint(8, value);
  else writer.writeFloatField(2, value);
}

function writeFloats(name: string, writer: PbfWriter): void {
  writer.writeStringField(1, name);
  nested(writer, 2, () => nested(writer, 1, () => writer.writeVarintField(1, ELEMENT.float32)));
}
