package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.executor.file.FileFailure;
import dev.iguazu.planner.Plugin;
import dev.iguazu.xforms.rule.Rule;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.jar.JarFile;

/** The rules that some jars add, and the cost models with those that they add. */
record Plugins(List<Rule> rules, Map<String, CostModel> costModels) {
  static Plugins load(List<Path> jars) {
    Plugins all = new Plugins(new ArrayList<>(), new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    all.costModels.putAll(CostModel.BY_NAME);
    jars.forEach(all::add);
    return all;
  }

  CostModel costModel(String name) {
    CostModel model = costModels.get(name);
    if (model == null) {
      throw new IguazuException(
          "\""
              + name
              + "\" is no cost model; choose from "
              + String.join(", ", costModels.keySet()));
    }
    return model;
  }

  /** The loader stays open, as a plugin's classes are loaded when they are first used. */
  private void add(Path jar) {
    try {
      // A class loader would silently pass over a file that is missing or is no jar.
      new JarFile(jar.toFile()).close();
      ClassLoader loader =
          new URLClassLoader(new URL[] {jar.toUri().toURL()}, Plugin.class.getClassLoader());
      List<Plugin> found =
          ServiceLoader.load(Plugin.class, loader).stream()
              .filter(provider -> provider.type().getClassLoader().equals(loader))
              .map(ServiceLoader.Provider::get)
              .toList();
      if (found.isEmpty()) {
        throw new IguazuException(
            "it names no class in META-INF/services/" + Plugin.class.getName());
      }
      found.forEach(this::add);
    } catch (IOException e) {
      throw FileFailure.reading(jar, e);
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      String reason =
          e instanceof IguazuException
              ? e.getMessage()
              : e + (e.getCause() == null ? "" : ": " + e.getCause());
      throw new IguazuException("cannot load the plugin " + jar + ": " + reason, e);
    }
  }

  private void add(Plugin plugin) {
    rules.addAll(plugin.rules());
    plugin
        .costModels()
        .forEach((name, model) -> {
          if (costModels.putIfAbsent(name, model) != null) {
            throw new IguazuException("two cost models are named " + name);
          }
        });
  }
}
