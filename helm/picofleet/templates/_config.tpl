{{- define "picofleet.plan.config" -}}
{{- $config := deepCopy $.Values.config -}}
{{- if hasKey $config "executor" }}{{ fail "The chart sets config.executor. Use executor.replicas." }}{{ end -}}
{{- $console := $config.console | default dict -}}
{{- range $key, $_ := omit $console "public_url" "oidc" -}}
  {{- fail (printf "The chart sets config.console, except for public_url and oidc. Remove %s. Its token is secrets.PICOFLEET_CONSOLE_TOKEN." $key) -}}
{{- end -}}
{{- if dig "agents" "defaults" "workspace" "" $config -}}
  {{- fail "The chart sets config.agents.defaults.workspace. Give the prompt files under prompts." -}}
{{- end -}}

{{- range $key, $section := $config -}}
  {{- if eq $key "channels" -}}
    {{- range $name, $account := $section -}}
      {{- $reader := print "channel-" (include "picofleet.accountType" (list $name $account)) -}}
      {{- include "picofleet.config.walk" (list $ $reader (print "config.channels." $name) false $account) -}}
    {{- end -}}
  {{- else -}}
    {{- $readers := dict "tools" "executor" "mcp" "executor" "mcpservers" "executor" "skills" "worker console" "triggers" "console" "console" "console" -}}
    {{- range get $readers (regexReplaceAll "[\\s_-]" (lower $key) "") | default "worker" | splitList " " -}}
      {{- include "picofleet.config.walk" (list $ . (print "config." $key) false $section) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- if not $.Values.networkPolicy.enabled -}}
  {{- if eq (dig "tools" "exec" "network" "" $config | toString | lower) "public" -}}
    {{- fail "config.tools.exec.network is public, but nothing would keep commands off private networks. Remove it, or set networkPolicy.enabled." -}}
  {{- end -}}
  {{- $config = mergeOverwrite $config (dict "tools" (dict "exec" (dict "network" "none"))) -}}
{{- end -}}
{{- with $.Values.ingress.console -}}
  {{- if .host }}{{ $console = merge $console (dict "public_url" (print (empty .tlsSecretName | ternary "http://" "https://") .host)) }}{{ end -}}
{{- end -}}
{{- $_ := set $config "console" (merge $console (dict "host" $.Values.listenAddress "port" 18800 "token" "${PICOFLEET_CONSOLE_TOKEN}")) -}}
{{- $webhooks := $config.webhooks | default dict -}}
{{- if or $webhooks.host $webhooks.port }}{{ fail "The chart sets config.webhooks.host and port. Use ingress.webhooks.host." }}{{ end -}}
{{- with $.Values.ingress.webhooks.host }}{{ $webhooks = merge $webhooks (dict "public_url" (print "https://" .)) }}{{ end -}}
{{- $_ := set $config "webhooks" (merge $webhooks (dict "host" $.Values.listenAddress "port" 18801)) -}}
{{- $_ := set $config "executor" (dict "shards" $.plan.services.executor.least) -}}
{{- $_ := set $.plan "config" $config -}}
{{- end }}

{{/*
Checks a value of the config, and gives each secret in it to the service that reads it.
Takes (list $ reader path isSecret value). As in the product, a key's letter case and separators do not matter.
*/}}
{{- define "picofleet.config.walk" -}}
{{- $ := index . 0 }}{{ $reader := index . 1 }}{{ $path := index . 2 }}{{ $isSecret := index . 3 }}{{ $value := index . 4 -}}
{{- if kindIs "map" $value -}}
  {{- range $key, $child := $value -}}
    {{- $named := regexReplaceAll "[\\s_-]" (lower $key) "" | regexMatch "(key|token|secret|password|authorization|cookie)$" -}}
    {{- if regexMatch "(?i)^config\\.mcp[\\s._-]?servers\\..+\\.(env|headers)$" $path -}}
      {{- include "picofleet.config.serverValue" (list $ (print $path "." $key) $named (toString $child)) -}}
    {{- else -}}
      {{- include "picofleet.config.walk" (list $ $reader (print $path "." $key) $named $child) -}}
    {{- end -}}
  {{- end -}}
{{- else if kindIs "slice" $value -}}
  {{- range $index, $child := $value -}}
    {{- include "picofleet.config.walk" (list $ $reader (printf "%s[%d]" $path $index) $isSecret $child) -}}
  {{- end -}}
{{- else if and $isSecret $value (not (kindIs "bool" $value)) -}}
  {{- $reference := toString $value | trim -}}
  {{- if not (regexMatch "^\\$\\{[A-Za-z_]\\w*\\}$" $reference) -}}
    {{- fail (printf "%s must be a reference such as ${MY_KEY} and nothing else, because commands in the executor can read the config. Put the value under secrets.MY_KEY, or in existingSecret." $path) -}}
  {{- end -}}
  {{- $variable := trimAll "${}" $reference -}}
  {{- $_ := set (get $.plan.services $reader).secrets $variable $variable -}}
{{- else if kindIs "float64" $value -}}
  {{- /* Helm reads every number as a float, which toJson writes out exactly up to 2^53. */ -}}
  {{- if or (ge $value 9007199254740992.0) (le $value -9007199254740992.0) -}}
    {{- fail (printf "%s has more digits than Helm keeps. Put it in quotes." $path) -}}
  {{- end -}}
{{- else if kindIs "string" $value -}}
  {{- if regexMatch "^\\s*\\w+://[^/]*@" $value -}}
    {{- fail (printf "%s has a login in its URL, and commands in the executor can read the config. Remove it." $path) -}}
  {{- end -}}
  {{- range regexFindAll "\\$\\{[A-Za-z_]\\w*\\}" (replace "$${" "" $value) -1 -}}
    {{- if not (get $.Values.defaults.env (trimAll "${}" .)) -}}
      {{- fail (printf "%s refers to %s. Every service reads that key, so it cannot be a secret: write the value there, or set defaults.env.%s." $path . (trimAll "${}" .)) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{/* A variable or header of an MCP server, which may be plain text or hold references. Takes (list $ path isSecret text). */}}
{{- define "picofleet.config.serverValue" -}}
{{- $ := index . 0 }}{{ $path := index . 1 }}{{ $isSecret := index . 2 }}{{ $text := index . 3 | trim -}}
{{- $reference := "\\$\\{[A-Za-z_]\\w*\\}" -}}
{{- $hasLogin := regexMatch "://[^/:@]*:[^/@]+@" (regexReplaceAll $reference $text "") -}}
{{- if or $hasLogin (and $isSecret $text (not (regexMatch (printf "^(\\w+[ =])?%s$" $reference) $text))) -}}
  {{- fail (printf "%s must have its secret as a reference, such as ${MY_KEY} or Bearer ${MY_KEY}, because every pod can read the config. Put the value under secrets.MY_KEY, or in existingSecret." $path) -}}
{{- end -}}
{{- range regexFindAll $reference (replace "$${" "" $text) -1 -}}
  {{- $_ := set $.plan.services.executor.secrets (trimAll "${}" .) (trimAll "${}" .) -}}
{{- end -}}
{{- end }}

{{/* Takes (list $ service). Leaves out what the service does not read, so that no other change restarts it. */}}
{{- define "picofleet.config.checksum" -}}
{{- $config := (first .).plan.config -}}
{{- $user := (last .).busUser -}}
{{- if eq $user "executor" -}}
  {{- $config = omit $config "model_list" "agents" "channels" "webhooks" "scheduler" "triggers" "console" "executor" "limits" "budgets" "retention" "skills" "memory" "permissions" -}}
{{- else if eq $user "channel" -}}
  {{- $config = omit $config "model_list" "agents" "console" "scheduler" "devices" "executor" "tools" "budgets" "retention" "skills" "memory" "permissions" "mcp" "mcpServers" -}}
{{- end -}}
{{- toJson $config | sha256sum -}}
{{- end }}
