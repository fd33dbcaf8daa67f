# C# and F#, on .NET. README.md explains the keys.

order: 9
suffixes: [.cs, .fs]
names:
  C#: {suffixes: [.cs]}
manifests: ['*.sln', '*.slnx', '*.csproj', '*.fsproj']

tools:
  install: [dotnet restore]
  build: [dotnet build, msbuild]
  serve: [dotnet watch]
  test: [dotnet test]
  format: [dotnet format, dotnet csharpier, csharpier format]
  publish: [dotnet nuget push]

test_files: ['*Tests.cs']
test_programs: [dotnet]
tests_selected_by: [.csproj]
tests_run_from_root: true

runtimes:
  .NET SDK:
    pinned:
      - file: global.json
        search: '"version":\s*"{{version}}'
        match: '"version": "8.0.100"'
        miss: '"rollForward": "major"'

definitions:
  - {suffixes: [.cs], start: '{{like_java}}', match: '  public string Title { get; }', miss: '  await Lend(book);'}

runtime_dependencies:
  - file: '*.csproj'
    search: '<PackageReference Include="([\w.-]+)"(?![^<>]*PrivateAssets)'
    match: '<PackageReference Include="Npgsql" />'
    miss: '<PackageReference Include="MinVer" PrivateAssets="all" />'
library:
  manifest: {path_end: '\.[cf]sproj', match: src/Shelf.csproj, miss: Shelf.sln}
  published:
    search: '<(PackageId|Title|PackageTags|Description|IsPackable>true)'
    match: '<PackageId>Shelf'
    miss: '<IsPackable>false'
  code: ['{name}.csproj']
programs:
  - file: {path_end: '\.[cf]sproj', match: Shelf.csproj, miss: Shelf.sln}
    search: '<ToolCommandName>([\w.-]+)'
    match: '<ToolCommandName>shelf'
    miss: '<AssemblyName>shelf'

entry_points:
  start:
    code:
      - search: ' Main\(|\.Run(?:Async)?\('
        match: 'app.Run();'
        miss: 'app.Build();'
        only_in: {search: '(^|/)Program\.cs$', match: src/Program.cs, miss: src/Tool.cs}
  http:
    code:
      - search: '\[ApiController\]|\.Map(?:Get|Post)\('
        match: 'app.MapGet("/books", List);'
        miss: 'app.UseRouting();'
  job:
    code:
      - {search: ': BackgroundService\b', match: 'class Sync : BackgroundService', miss: 'class Sync : Controller'}
  screen:
    files:
      - {path_end: 'Pages/.*\.(?:razor|cshtml)', match: Pages/Shelf.razor, miss: Shared/Menu.razor}
writes_file: {search: 'File\.WriteAll', match: 'File.WriteAllText(path, text)', miss: File.ReadAllText(path)}

stacks:
  .NET:
    names: (?:asp)?\.net(?:\score)?|dotnet
    implied_by: "c#|f#|csharp|blazor"
    ecosystem: dotnet
    steps:
      build: dotnet build
      format: dotnet format --verify-no-changes
      test: dotnet test
      dev: dotnet watch run
      prod: dotnet run --configuration Release
