/** Each file ending, and what a file with it is about. Endings that are short for one word are in `abbreviations.ts`. */
const ENDINGS = ` bicep:azure,infrastructure cs:c#,dotnet csproj:dotnet,msbuild csv:spreadsheet dart:flutter doc:docx,word docx:word
  drawio:diagram eml:email epub:ebook ex:elixir exs:elixir fig:figma flac:audio fs:f# gd:godot gif:image,animation glb:3d gltf:3d
  gql:graphql hcl:terraform heic:image hpp:c++ hs:haskell ics:calendar ipynb:notebook jl:julia jpeg:image jpg:image jsx:react
  kts:kotlin,gradle m4a:audio mkv:video mmd:mermaid mov:video mp3:audio mp4:video ods:spreadsheet odt:document pcap:packet,network
  png:image ppt:presentation,slides pptx:presentation,slides proto:protobuf,grpc psd:photoshop puml:plantuml razor:blazor
  rmd:r,markdown scss:css,sass sh:shell,bash sln:dotnet sol:solidity srt:subtitle stl:3d,mesh svg:image,vector tf:terraform
  tfvars:terraform tsv:csv,spreadsheet tsx:react,typescript vtt:subtitle wav:audio webm:video webp:image xls:spreadsheet
  xlsm:excel,spreadsheet xlsx:spreadsheet `;

/** The usual one first. */
export function subjectsOfEnding(ending: string): string[] | undefined {
  const start = ENDINGS.indexOf(` ${ending}:`);
  return start < 0
    ? undefined
    : ENDINGS.slice(start + ending.length + 2)
        .split(/\s/, 1)[0]
        ?.split(',');
}
