// What a skill takes in and gives out, as far as its description makes that evident.
import { keywordFinder } from './keywords.js';

export interface Flow {
  inputs: string[];
  outputs: string[];
}

/** Things that one skill can hand to another. Each is followed by its other names; a hyphen stands for a space. */
const ARTEFACTS = `PDF,CSV,TSV,JSON,JSONL,YAML,XML,HTML,SVG,PNG,JPEG/jpg,GIF,EPUB,LaTeX,BibTeX,Parquet,ONNX,GGUF,SARIF,SBOM,STL,
  GeoJSON,FASTA,FASTQ,VCF,Markdown,Mermaid,DOCX/word-document/word-file,spreadsheet/xlsx/excel,slides/pptx/ppt/powerpoint,
  subtitles/srt/vtt,transcript,audio/mp3/wav,video/mp4,screenshot,storyboard,outline,wireframe,mockup,OpenAPI/swagger,
  PRD/product-requirements,user-stories,acceptance-criteria,implementation-plan,test-plan,test-cases,design-tokens,
  changelog,release-notes,meeting-notes/meeting-minutes,action-items,invoice,Dockerfile,container-image/docker-image,
  checkpoint,embeddings,coverage-report,content-brief,lesson-plan,flashcards,bibliography,persona`;

const GIVES =
  /\b(?:(?:generat|produc|creat|writ|sav)(?:e|es|ing)|(?:output|export|emit|render|draft|return|record)(?:s|ing)?|into|to(?= (?:an? |\.)?(?:[A-Z]|\w+ (?:files?|format)\b)))\b|→|生成|输出|导出|产出|保存为|整理成|转换?[为成]|转写[为成]/;
const TAKES =
  /\b(?:(?:tak|pars|consum|analy[sz]|summari[sz]|translat|validat)(?:e|es|ing)|(?:read|accept|import|ingest|convert|turn|transform|load|clean|upload|publish|review|burn)(?:s|es|ing)?|from|given|based on)\b|读取|根据|基于|输入|导入|解析|分析|翻译|[把将从]/;
const CUE = new RegExp(
  `(${GIVES.source})|${TAKES.source}|[.;:!?](?=\\s|$)|[。；，\\n]|\\b(?:when|for|with|using|that|in)\\b`,
  'g',
);
const FILE_NAME = /(?<![\w.-])[\w-]{3,60}\.(?:md|json|jsonl|ya?ml|csv|toml|txt|xml|html)\b/g;
/** Every project has these, so they say nothing of two skills. */
const COMMON_FILE = /^(?:readme|skill|agents|claude|package|index|config|settings|tsconfig)\./i;
const OBJECT_LENGTH = 60;

let findArtefacts: ((text: string) => Set<string>) | undefined;

/** The files and the artefacts that a text names. */
export function artefactsIn(text: string): string[] {
  findArtefacts ??= keywordFinder(
    ARTEFACTS.split(/,\s*/).flatMap((entry) => {
      const names = entry.replaceAll('-', ' ').split('/');
      return names.map((name) => [name, names[0] as string] as const);
    }),
  );
  return [...(text.match(FILE_NAME) ?? []).filter((file) => !COMMON_FILE.test(file)), ...findArtefacts(text)];
}

/** Each verb of making or of taking governs the words up to the next verb or the end of the clause. */
export function flowOf(description: string): Flow {
  const text = description.replace(/(^|[.:;!?]\s+|\n)([A-Z])(?=[a-z]+\s)/g, (start) => start.toLowerCase());
  const cues = [...text.matchAll(CUE)];
  const objects = { inputs: '', outputs: '' };
  for (const [place, { 0: cue, 1: gives, index }] of cues.entries()) {
    if (!gives && !TAKES.test(cue)) continue;
    const start = index + cue.length;
    const end = Math.min(cues[place + 1]?.index ?? text.length, start + OBJECT_LENGTH);
    objects[gives ? 'outputs' : 'inputs'] += `${text.slice(start, end)}\n`;
  }
  return { inputs: artefactsIn(objects.inputs), outputs: artefactsIn(objects.outputs) };
}
