package dev.iguazu.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulesTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.iguazu");

  @ParameterizedTest
  @CsvSource({
    "algebra, ''",
    "sql, algebra",
    "memo, algebra",
    "costing, algebra",
    "xforms, algebra memo costing",
    "scheduler, algebra memo costing xforms",
    "planner, algebra sql costing xforms scheduler",
    "planstore, algebra planner",
    "postgres, algebra sql planner",
    "substrait, algebra sql xforms scheduler planner",
    "executor, algebra",
    "engine, algebra sql costing xforms scheduler planner executor",
    "stress, algebra sql costing xforms scheduler planner executor engine"
  })
  void dependenciesPointOneWay(String module, String allowed) {
    String[] packages =
        Stream.of((module + " " + allowed).split(" "))
            .map(name -> "dev.iguazu." + name + "..")
            .toArray(String[]::new);

    classes()
        .that()
        .resideInAPackage(packages[0])
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(packages).or(resideOutsideOfPackage("dev.iguazu..")))
        .check(PRODUCT);
  }

  @Test
  void theMemoUsesNoLocks() {
    noClasses()
        .that()
        .resideInAPackage("dev.iguazu.memo..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.util.concurrent", "java.util.concurrent.locks")
        .check(PRODUCT);
    noMethods()
        .that()
        .areDeclaredInClassesThat()
        .resideInAPackage("dev.iguazu.memo..")
        .should()
        .haveModifier(JavaModifier.SYNCHRONIZED)
        .check(PRODUCT);
  }
}
