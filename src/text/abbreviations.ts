/** Short forms and file extensions, each with the word that documents spell out. A plural `s` is listed where it is usual. */
export const ABBREVIATIONS: ReadonlyMap<string, string> = new Map(
  `a11y accessibility,admin administrator,app application,apps application,auth authentication,config configuration,
  configs configuration,cpp c++,csharp c#,db database,dbs database,dep dependency,deps dependency,dir directory,
  doc document,docs document,env environment,gh github,i18n internationalization,img image,info information,infra infrastructure,
  ipynb jupyter,jpg jpeg,js javascript,k8s kubernetes,kt kotlin,l10n localization,lib library,libs library,md markdown,mjs javascript,
  mongo mongodb,nodejs node,param parameter,params parameter,perf performance,postgres postgresql,powerpoint pptx,ppt pptx,
  prod production,ps1 powershell,psql postgresql,py python,rb ruby,reactjs react,repo repository,repos repository,retro retrospective,
  rs rust,spec specification,specs specification,stats statistics,tex latex,ts typescript,vuejs vue,vuln vulnerability,
  vulns vulnerability,xls excel,xlsx excel,yml yaml,prs pr,ads ad`
    .split(/,\s*/)
    .map((pair) => pair.split(' ') as [string, string]),
);

/** The language that the word `go` or `net` names at this place, as in `a Go service`, `main.go` or `.NET`, if it does. */
export function languageAt(text: string, start: number, end: number): string | undefined {
  const [before, word, after] = [text.charAt(start - 1), text.slice(start, end), text.slice(end, end + 10)];
  if (word.length === 3) return before === '.' && word === 'NET' ? 'dotnet' : undefined;
  if (before === '.' || /^(?:\.(?:mod|sum)| (?:test|build|vet|mod|modules?|code))\b/.test(after)) return 'golang';
  const isVerb =
    /^(?:[-/.!]|$| (?:ahead|back|for|on|over|through|to|with)\b)/.test(after) &&
    !/\w $/.test(text.slice(Math.max(0, start - 2), start));
  return word === 'Go' && !isVerb && !after.startsWith('-') && before !== '-' ? 'golang' : undefined;
}
