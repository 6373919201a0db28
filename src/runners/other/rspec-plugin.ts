import {mkdir, writeFile} from 'node:fs/promises'
import {join} from 'node:path'

/** An example as an earlier run reported it. Only our own journal gives `place`: its id and its line. */
export interface Example {
  readonly file?: string
  readonly name: string
  readonly place?: string
}

/** What a rerun selects. */
export interface RspecPlan {
  /** Examples to run, whatever the user's filters say. */
  readonly only: readonly Example[]
  /** Also run what the user's filters select in these files, or in all. */
  readonly rest: readonly string[] | 'all'
  /** Left out of `rest`. */
  readonly except: readonly Example[]
  readonly seed?: string
}

/** Gives the arguments that load the plug-in. */
export async function installPlugin(dir: string, rerun?: RspecPlan): Promise<string[]> {
  await mkdir(dir, {recursive: true})
  await writeFile(join(dir, 'flakegate.rb'), `${SOURCE_HEAD}Flakegate::RERUN = ${toRuby(rerun)}\n${SOURCE}`)
  return ['--require', join(dir, 'flakegate.rb')]
}

/** The plug-in loads no json gem, whose version could clash with the one that Bundler chooses later. */
function toRuby(value: unknown): string {
  if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&').replaceAll('\r', `' "\\r" '`)}'`
  if (Array.isArray(value)) return `[${value.map(toRuby).join(',\n')}]`
  if (!value) return 'nil'
  return `{${Object.entries(value)
    .map(([key, each]) => `'${key}' => ${toRuby(each)}`)
    .join(', ')}}`
}

const SOURCE_HEAD = `# Flakegate's RSpec plug-in: selects examples exactly, and keeps a journal of the run.
module Flakegate; end
`

const SOURCE = String.raw`require "rspec/core/formatters"

module Flakegate
  PID = Process.pid
  JOURNAL = File.open(File.join(__dir__, "rspec-#{PID}.jsonl"), "ab").tap { |file| file.sync = true }

  class << self
    attr_accessor :running, :group

    def write(event, fields = {})
      JOURNAL.puts(json(fields.merge(event: event))) if Process.pid == PID
    end

    def json(value)
      case value
      when Hash then "{#{value.map { |key, each| "#{json(key)}:#{json(each)}" }.join(",")}}"
      when Array then "[#{value.map { |each| json(each) }.join(",")}]"
      when Numeric, true then value.to_s
      else "\"#{text(value).gsub(/["\\\x00-\x1f]/) { |char| "\\u" + char.ord.to_s(16).rjust(4, "0") }}\""
      end
    end

    def text(value)
      value.to_s.encode("UTF-8", invalid: :replace, undef: :replace).scrub
    end

    # The file of the outermost group, so that a shared example belongs to the file that uses it.
    def file(metadata)
      group = metadata[:example_group] || metadata
      group = group[:parent_example_group] while group[:parent_example_group]
      group[:file_path]
    end

    def classname(file)
      file.sub(%r{\.[^/.]*\z}, "").tr("/", ".").gsub(/\A\.+|\.+\z/, "")
    end

    def place(example)
      "#{example.id} #{example.location}"
    end

    def describe(example)
      path = file(example.metadata)
      {key: example.id, classname: classname(path), name: text(example.full_description), file: path, argument: place(example)}
    end

    # "it { ... }" has no description until it has run, and then one that depends on how it went.
    def unnamed?(example)
      example.metadata[:description_args].empty?
    end

    def candidates(list, example)
      @lists ||= {}
      (@lists[list] ||= RERUN[list].group_by { |known| known["file"] }).fetch(file(example.metadata), [])
    end

    def retried(example)
      name = text(example.full_description)
      candidates("only", example).find do |known|
        next known["name"] == name unless unnamed?(example)
        known["place"] ? known["place"] == place(example) : known["name"].start_with?(name.strip)
      end
    end

    def in_rest?(example)
      return false unless RERUN["rest"] == "all" || RERUN["rest"].include?(file(example.metadata))
      name = text(example.full_description)
      same = example.example_group.examples.count { |other| other.full_description == example.full_description }
      candidates("except", example).none? do |known|
        next known["place"] == place(example) && (unnamed?(example) || known["name"] == name) if known["place"]
        known["name"] == name && same == 1
      end
    end

    def failure(error)
      frames = RSpec.configuration.backtrace_formatter.format_backtrace(error.backtrace || [])
      {status: "failed", message: text(error.message).strip[0, 1000],
       detail: text(["#{error.class}: #{error.message}", *frames].join("\n"))[0, 8000]}
    end

    def started(example)
      self.running = example
      write("started", key: example.id, at: (RSpec::Core::Time.now.to_f * 1000).round)
    end

    def ended(example)
      self.running = nil
      result = example.execution_result
      known = RERUN && unnamed?(example) && retried(example)
      fields = {key: example.id, seconds: result.run_time || 0, status: "passed", message: "",
                name: known && known["place"] ? known["name"] : text(example.full_description)}
      fields.update(status: "skipped", message: text(result.pending_message), deliberate: true) if result.status == :pending
      # A before(:context) hook fails all its examples with one exception.
      fields.update(failure(result.exception), cause: "#{PID}-#{result.exception.__id__}") if result.status == :failed
      write("ended", fields)
    end

    def start
      config, world = RSpec.configuration, RSpec.world
      examples = world.example_groups.flat_map(&:descendant_filtered_examples)
      write("planned", tests: examples.map { |example| describe(example) })
      write("facts", facts: {seed: config.seed.to_s}) if config.seed_used?
      write("problem", kind: "no-tests", message: "RSpec ran no example, because of --dry-run.") if config.dry_run?
      focused = !RERUN && config.inclusion_filter.rules.key?(:focus) && ARGV.grep(/\A(-t|--tag=)?focus/).empty?
      return unless focused && examples.any? && examples.size < world.all_examples.size
      write("problem", kind: "incomplete-run", message: "A focus at #{examples.first.location} kept the other examples from running. Remove it.")
    end

    def outside_examples(error, context)
      hook = context[/(before|after)\(:(suite|context)\)/]
      return write("problem", kind: "build-error", message: "#{text(context)} #{text(error.message).lines.first}".strip) unless hook
      path = hook.include?("context") && group ? file(group.metadata) : nil
      name = [(text(group.metadata[:full_description]) if path), "#{hook} hook"].compact.join(" ")
      key = "hook #{path} #{name}"
      write("planned", tests: [{key: key, classname: path ? classname(path) : "rspec", name: name, file: path, argument: "hook"}.compact])
      write("ended", failure(error).merge(key: key, seconds: 0))
    end

    def close
      if defined?(SimpleCov) && SimpleCov.respond_to?(:minimum_coverage)
        if RERUN
          SimpleCov.external_at_exit = true
        elsif SimpleCov.minimum_coverage.any? || SimpleCov.minimum_coverage_by_file.any?
          write("assumption", message: "SimpleCov does not check its threshold after a failure. Check it in a later step.")
        end
      end
      # An example that calls "exit" is still running here.
      write("done") unless running
    end
  end

  module Reporter
    def notify(event, notification)
      case event
      when :start then Flakegate.start
      when :example_group_started then (@flakegate_groups ||= []).push(Flakegate.group = notification.group)
      when :example_group_finished then Flakegate.group = @flakegate_groups.tap(&:pop).last
      when :example_started then Flakegate.started(notification.example)
      when :example_passed, :example_failed, :example_pending then Flakegate.ended(notification.example)
      when :close then Flakegate.close
      end
      super
    end

    def notify_non_example_exception(error, context)
      Flakegate.outside_examples(error, context)
      super
    end
  end
  RSpec::Core::Reporter.prepend(Reporter)

  module Filter
    def prune(examples)
      filtered = super
      examples.select { |example| Flakegate.retried(example) || (filtered.include?(example) && Flakegate.in_rest?(example)) }
    end
  end

  module Configuration
    def fail_fast; end
    def only_failures?; false; end

    def files_to_run
      files = RERUN["rest"] == "all" ? [nil] : RERUN["rest"] + RERUN["only"].map { |known| known["file"] }
      return super if files.include?(nil)
      files.uniq.select { |file| File.exist?(file) }.map { |file| File.expand_path(file) }
    end
  end

  # A later "--order random" would undo a "--seed".
  module Ordering
    def seed
      RERUN["seed"] ? RERUN["seed"].to_i : super
    end
  end

  # The user's report files stay as the first run left them.
  module Formatters
    def add(formatter, *outputs)
      super(formatter, *outputs.map { |output| output.is_a?(String) || output.class.name == "Pathname" ? File::NULL : output })
    end
  end

  if RERUN
    RSpec::Core::FilterManager.prepend(Filter)
    RSpec::Core::Configuration.prepend(Configuration)
    RSpec::Core::Ordering::ConfigurationManager.prepend(Ordering)
    RSpec::Core::Formatters::Loader.prepend(Formatters)
  end
end
`
