/** The words that speak for each category; a hyphen joins two into a phrase. Chinese reaches them through the glossary. */
export const CATEGORY_WORDS: Record<string, string> = {
  development: `code programming developer software codebase source-code refactor debug bug compile lint
    linter unit-test testing tdd e2e git github gitlab commit pull-request merge-conflict repository monorepo
    dependency package-manager ci cicd devops deploy deployment docker container kubernetes helm terraform ansible
    infrastructure cloud aws azure gcp google-cloud serverless server backend frontend full-stack api sdk cli library
    framework runtime endpoint graphql grpc http websocket webhook microservice architecture database sql postgres
    postgresql mysql sqlite redis mongodb orm schema query cache queue kafka etl data-pipeline data-warehouse dataframe
    python javascript typescript java kotlin swift rust golang ruby php c# c++ dotnet node nodejs npm react vue angular
    svelte css tailwind component ios android flutter mobile-app web-app desktop-app linux shell bash terminal ssh dns
    proxy firewall networking tls authentication oauth encryption vulnerability security pentest penetration exploit
    observability monitoring logging tracing telemetry incident latency profiling benchmark gpu cuda kernel firmware
    embedded driver machine-learning deep-learning neural pytorch tensorflow inference fine-tune finetune training
    dataset llm embedding vector rag simulation algorithm bioinformatics blockchain smart-contract game-engine shader
    self-hosted open-source configuration troubleshoot regex json yaml iam cluster plugin implementation ram memory-usage
    memory-leak memory-safety memory-optimization out-of-memory oom release-notes changelog
    代码 编程 开发 调试 接口 部署 前端 后端 单测 小程序`,
  documents: `document pdf docx microsoft-word word-document xlsx excel spreadsheet csv pptx powerpoint slide deck
    presentation markdown latex epub ocr scanned office google-docs google-sheets readme manual
    diagram flowchart mermaid chart report resume cv letter thesis manuscript paper citation bibliography
    meeting-minutes form-fill typeset pandoc ppt poster 文档 表格 幻灯片 论文 简历 报告 公文 排版 纪要 周报`,
  'web and search': `search web-search search-engine browse browser scrape scraper crawl crawler web-page
    webpage website url internet online fetch download lookup look-up research deep-research literature arxiv pubmed
    scholar wikipedia news rss feed osint playwright puppeteer selenium fact-check weather
    搜索 检索 爬虫 抓取 网页 浏览器 调研 新闻 文献 联网`,
  content: `content writing writer copywriting copy-editing blog article essay story novel fiction poem newsletter
    headline proofread rewrite prose tone translate social-media tweet twitter linkedin instagram tiktok
    youtube xiaohongshu wechat douyin bilibili image photo picture illustration artwork art logo icon graphic banner
    thumbnail video audio music song podcast voice speech subtitle transcribe transcription animation gif 3d
    visual-design typography figma canva creative screenplay comic 写作 文案 文章 公众号 小红书 视频 图片 配图 润色 小说 海报`,
  memory: `remember recall long-term-memory agent-memory persistent-memory memory-file memory-bank
    memory-management memory-system session-memory project-memory memory-store knowledge-base knowledge-management knowledge-graph second-brain note-taking notes
    notebook journal diary wiki obsidian notion zettelkasten vault bookmark flashcard across-sessions past-conversation
    lessons-learned memory 记忆 笔记 知识库 日记 记住 知识管理`,
  business: `business marketing sales seo advertising ads campaign brand customer-support customer-success customer-feedback
    customer-service crm lead-generation prospect outreach
    pricing revenue churn retention conversion funnel growth competitor competitive go-to-market startup investor
    fundraising pitch finance financial accounting bookkeeping invoice tax payroll budget expense payment billing
    subscription cash stock trading investment portfolio legal contract nda compliance regulatory vendor procurement
    hiring recruiting employee hr headcount interview stakeholder roadmap prd product-manager product-management
    product-strategy user-story user-research persona okr kpi sprint backlog project-management strategy meeting
    leadership journal-entry team ecommerce e-commerce shopify inventory deal support-ticket email calendar survey
    营销 销售 财务 合同 发票 运营 招聘 股票 客户 商业 电商 产品经理`,
  meta: `skill-md create-skill new-skill agent-skill skill-creator write-skill find-skill install-skill skill-library
    skill-authoring subagent multi-agent coding-agent ai-agent agents-md claude-md claude-code copilot codex
    mcp prompt prompt-engineering system-prompt context-window context-engineering slash-command custom-instructions
    self-improvement agent 技能 提示词 智能体`,
};

/** Words that are as often used in another sense, and so count for half. */
export const LOOSE_WORDS = `agent prompt content document report search research team training library query notes
  paper manual feed fetch download online url strategy conversion retention contract image voice story lookup vault
  configuration implementation writing notebook office tone resume interview email plugin
  accounting scanned presentation meeting novel recall deal journal compliance 技能`;

/** Words that are mostly used in another sense, and so decide only where nothing else does. */
export const FAINT_WORDS = 'memory';
