# Flakegate's RSpec plug-in. It selects examples exactly, and writes the events of src/results/events.ts.
# rspec.ts describes plan.rb, which defines RERUN. No json gem is loaded: it could clash with Bundler's choice.
require_relative "plan"
require "rspec/core/formatters"

module Flakegate
  PID = Process.pid
  EVENTS = File.open(File.join(__dir__, "rspec-#{(RSpec::Core::Time.now.to_f * 1000).round}-#{PID}.jsonl"), "ab").tap { |file| file.sync = true }

  class << self
    attr_accessor :running, :group

    def write(event, fields = {})
      EVENTS.puts(json(fields.merge(event: event))) if Process.pid == PID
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

    def place(example)
      "#{example.id} #{example.location}"
    end

    def announce(example)
      containers = example.example_group.parent_groups.reverse.map { |group| group.metadata[:full_description] }
      test = {name: example.full_description, file: file(example.metadata), place: place(example), containers: containers}
      write("test", key: example.id, test: test)
    end

    # "it { ... }" has no description until it has run, and then one that depends on how it went.
    def unnamed?(example)
      example.metadata[:description_args].empty?
    end

    def candidates(list, example)
      @lists ||= {}
      (@lists[list] ||= RERUN[list].group_by { |known| known[:file] }).fetch(file(example.metadata), [])
    end

    def retried(example)
      name = text(example.full_description)
      candidates(:only, example).find do |known|
        next known[:name] == name unless unnamed?(example)
        known[:place] ? known[:place] == place(example) : known[:name].start_with?(name.strip)
      end
    end

    def in_rest?(example)
      return false unless RERUN[:rest] == "all" || RERUN[:rest].include?(file(example.metadata))
      name = text(example.full_description)
      same = example.example_group.examples.count { |other| other.full_description == example.full_description }
      candidates(:except, example).none? do |known|
        next known[:place] == place(example) && (unnamed?(example) || known[:name] == name) if known[:place]
        known[:name] == name && same == 1
      end
    end

    def failure(error)
      frames = RSpec.configuration.backtrace_formatter.format_backtrace(error.backtrace || [])
      {status: "failed", message: text(error.message).strip[0, 1000],
       detail: text(["#{error.class}: #{error.message}", *frames].join("\n"))[0, 8000]}
    end

    def started(example)
      self.running = example
      write("began", key: example.id, at: (RSpec::Core::Time.now.to_f * 1000).round)
    end

    def ended(example)
      self.running = nil
      result = example.execution_result
      known = RERUN && unnamed?(example) && retried(example)
      test = {name: known && known[:place] ? known[:name] : example.full_description}
      outcome = {status: "passed"}
      if result.status == :pending
        outcome = {status: "skipped", message: result.pending_message}
        test[:pending] = true if result.pending_exception
      elsif result.status == :failed
        outcome = failure(result.exception)
        # A before(:context) hook fails all its examples with one exception.
        test[:cause] = "#{PID}-#{result.exception.__id__}"
      end
      write("test", key: example.id, test: test)
      # rspec-retry reports only the last attempt, but keeps the errors of all.
      earlier = Array(example.metadata[:retry_exceptions]).first(example.metadata[:retry_attempts].to_i)
      earlier.each { |error| write("ended", failure(error).merge(key: example.id)) }
      write("ended", outcome.merge(key: example.id, seconds: result.run_time || 0))
    end

    def plan
      config, world = RSpec.configuration, RSpec.world
      examples = world.example_groups.flat_map(&:descendant_filtered_examples)
      examples.each { |example| announce(example) }
      write("seed", seed: config.seed.to_s) if config.seed_used?
      write("problem", kind: "no-tests", code: "dry-run", subject: "RSpec") if config.dry_run?
      focused = !RERUN && config.inclusion_filter.rules.key?(:focus) && ARGV.grep(/\A(-t|--tag=)?focus/).empty?
      return unless focused && examples.any? && examples.size < world.all_examples.size
      write("problem", kind: "incomplete-run", code: "focus", subject: examples.first.location)
    end

    def outside_examples(error, context)
      hook = context[/(before|after)\(:(suite|context)\)/]
      quote = "#{text(context)} #{text(error.message).lines.first}".strip
      return write("problem", kind: "build-error", code: "not-built", subject: "A file", quote: quote) unless hook
      path = hook.include?("context") && group ? file(group.metadata) : nil
      name = [(text(group.metadata[:full_description]) if path), "#{hook} hook"].compact.join(" ")
      key = "hook #{path} #{name}"
      write("test", key: key, test: {name: name, file: path, hook: hook}.compact)
      write("ended", failure(error).merge(key: key, seconds: 0))
    end

    # SimpleCov writes its results, and checks its thresholds, as Ruby exits.
    def settle_coverage
      write("writes", path: SimpleCov.coverage_path)
      if !RERUN
        has_threshold = SimpleCov.minimum_coverage.any? || SimpleCov.minimum_coverage_by_file.any?
        write("assumption", reason: {code: "threshold-unchecked", subject: "SimpleCov"}) if has_threshold
      elsif !RERUN[:whole]
        SimpleCov.external_at_exit = true
      elsif RERUN[:except].any?
        [:minimum_coverage, :minimum_coverage_by_file, :maximum_coverage_drop].each { |check| SimpleCov.send(check).clear }
      end
    end

    def close
      settle_coverage if defined?(SimpleCov) && SimpleCov.respond_to?(:minimum_coverage)
      # An example that calls "exit" is still running here.
      write("end") unless running
    end
  end

  write("start", version: RSpec::Core::Version::STRING)

  module Reporter
    def notify(event, notification)
      case event
      when :start then Flakegate.plan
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
      files = RERUN[:rest] == "all" ? [nil] : RERUN[:rest] + RERUN[:only].map { |known| known[:file] }
      return super if files.include?(nil)
      files.uniq.select { |file| File.exist?(file) }.map { |file| File.expand_path(file) }
    end
  end

  # A later "--order random" would undo a "--seed".
  module Ordering
    def seed
      RERUN[:seed] ? RERUN[:seed].to_i : super
    end
  end

  # Only a run of the whole command writes the user's reports.
  module Formatters
    def add(formatter, *outputs)
      paths = outputs.select { |output| output.is_a?(String) || output.class.name == "Pathname" }
      return super(formatter, File::NULL) if paths.any? && RERUN && !RERUN[:whole]
      paths.each { |path| Flakegate.write("writes", path: File.expand_path(path)) }
      super
    end
  end
  RSpec::Core::Formatters::Loader.prepend(Formatters)

  if RERUN
    RSpec::Core::FilterManager.prepend(Filter)
    RSpec::Core::Configuration.prepend(Configuration)
    RSpec::Core::Ordering::ConfigurationManager.prepend(Ordering)
  end
end
